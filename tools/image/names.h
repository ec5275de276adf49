/* The name that a file has on an image's FAT volume. */
#pragma once

enum { IMAGE_NAME_SIZE = 256 };

/* Its own, in UTF-8, with '_' for each byte that cannot be there or in a console command. */
void image_name_for(const char *path, char name[IMAGE_NAME_SIZE]);
