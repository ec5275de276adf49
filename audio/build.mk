# sox converts background tracks for `sector0 image`.

RUN_PACKAGES += sox libsox-fmt-mp3
