name: cues-to-words
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  # The library. The chapters' stored outputs depend on how these versions print.
  - numpy=2
  - scipy=1
  - pandas=3.0
  - scikit-learn=1
  - statsmodels=0.15
  - matplotlib-base=3
  - openpyxl
  - xarray
  - netcdf4
  - joblib
  - tqdm
  - psutil
  - pooch
  - rapidfuzz
  # Mixed models. pymer4 declares no dependencies, so they are listed here.
  - rpy2=3.6
  - r-lme4=1.1
  - r-lmertest
  - r-mgcv
  - r-emmeans
  - r-broom
  - r-broom.mixed
  - r-insight
  - r-parameters
  - r-performance
  - r-report
  - r-tibble
  - polars
  - pyarrow
  - seaborn-base
  # The book
  - jupyter-book=1.0  # version 2 reads neither _config.yml nor _toc.yml
  - mathjax=3
  - jupyterlab=4
  - jupyterlab-myst
  - papermill
  - ipywidgets
  - snowballstemmer
  # Checks
  - pytest
  - nbval
  - hypothesis
  - pytest-xdist
  - python-build
  - actionlint
  - distributed
  - ruff=0.16
  - mypy=1.20
  - pip:
      - pymer4==0.9.2
      - great-tables
      - formulae
      - cyrtranslit
      - wordfreq==3.1.1
      - sphinx-exercise==1.2.1
      - playwright  # drives the system's Chromium; it downloads no browser
