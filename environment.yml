# The compiler and libraries from conda-forge, for systems without apt:
#
#   micromamba env create -f environment.yml     # or mamba, or conda
#   micromamba run -n strafelab scripts/play
#
# conda-forge has no package of stb, whose headers need no building. Install your system's package
# of it, or put stb_image.h, stb_image_write.h and stb_truetype.h in the environment's include/stb.
name: strafelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.21
  - ninja
  - pkg-config
  # The library
  - glm
  - bzip2
  - liblzma-devel
  - minizip
  - zlib
  # The game
  - cli11
  - draco
  - fmt
  - font-inter
  - glad
  - imgui
  - libvulkan-headers # ImGui's CMake package is not found without them.
  - libwebp-base
  - meshoptimizer
  - nlohmann_json
  - sdl2
  - tinyobjloader
  - tsl_robin_map
  # The tests
  - catch2
