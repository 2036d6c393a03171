# What builds and tests Shoal without root or Debian. `packaging/other-system conda` makes it, and adds three small
# libraries that conda-forge lacks.
name: shoal
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - git
  - ninja

  - cli11
  - eigen
  - fmt
  - glm
  - howardhinnant_date
  - icu
  - libboost-headers
  - libhwy
  - libzip
  - nanoflann
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  - zstd

  - assimp
  - libgl-devel
  - libopengl-devel
  - meshoptimizer
  - qt6-charts
  - qt6-main >=6.10
  - qt6-quick3d
  - rapidcheck
  - zlib
