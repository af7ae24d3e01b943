# How to compile against Debian's libart. Flags that affect ART's data layout must equal those in
# the source package's debian/libart.mk.
ANDROID_LIB := /usr/lib/x86_64-linux-gnu/android
COMMON := -w -fPIC -DNDEBUG -I/usr/include/android -I/usr/include/android/nativehelper
LINK := -L$(ANDROID_LIB) -L$(DEST)/lib -Wl,--disable-new-dtags,-rpath,$(ANDROID_LIB)
SHARED = -shared -Wl,-Bsymbolic,-soname,$(@F) -o $@
ART_FLAGS := $(COMMON) -O1 -std=gnu++17 -fno-rtti -fno-exceptions -fno-access-control \
  -DART_DEFAULT_GC_TYPE_IS_CMS -DART_USE_READ_BARRIER=1 -DART_READ_BARRIER_TYPE_IS_BAKER=1 \
  -DART_DEFAULT_COMPACT_DEX_LEVEL=fast -DART_FRAME_SIZE_LIMIT=1736 -DIMT_SIZE=43 -DUSE_D8_DESUGAR=1 \
  $(foreach a,arm arm64 x86 x86_64,-DART_STACK_OVERFLOW_GAP_$(a)=8192) \
  $(addprefix -Iart/,runtime libartbase libdexfile libartpalette/include libprofile)
# libart.so names none of its dependencies, so the programs must load them all.
ART_LIBS := -Wl,--no-as-needed -lsigchain -lart -lnativeloader -lnativebridge -lbacktrace \
  -ldexfile_support -lziparchive -lbase -llog -l:liblz4.so.1 -lz -lpthread
