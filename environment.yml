# For macOS, and for Linux on Arm, where pip has no pynini. In this folder:
#   conda env create -f environment.yml && conda activate tierlearn
name: tierlearn
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pynini>=2.1.7
  - pip
  - pip:
      - .[excel,ipa,pandas,plot]
