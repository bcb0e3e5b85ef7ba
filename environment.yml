# conda-forge supplies the large packages. pip then installs this checkout, and with it
# whatever else pyproject.toml asks for.
name: evalkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - numpy
  - pandas
  - scikit-learn
  - scipy
  - pip
  - pip:
      - -e .[course]
