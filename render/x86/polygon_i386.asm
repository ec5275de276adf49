; The polygon drawers for any processor: every run goes a pixel at a time.

%include "render/x86/polygon_run.inc"

%macro never_by_shuffle 0
%endmacro

%define RETURN return
drawers i386, never_by_shuffle
