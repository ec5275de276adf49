/* The menus' prompts and notices. */
