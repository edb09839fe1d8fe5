title: Cues to Words
author: the Cues to Words authors
copyright: "2027"

exclude_patterns:
  - .conda
  - .*_cache
  - .hypothesis
  - _build
  - build
  - data
  - lib
  - "**/results"
  - tests
  - tools
  - .github
  - README.md
  - CHANGELOG.md
  - "**.ipynb_checkpoints"

execute:
  execute_notebooks: cache  # book/_ext/book_setup.py chooses the cache folder
  timeout: 600
  stderr_output: error
  # These need files that are not bundled, so the book shows their stored outputs.
  exclude_patterns: [12-*.ipynb, 14-*.ipynb]

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

html:
  home_page_in_navbar: true

sphinx:
  local_extensions:
    book_setup: book/_ext
  config:
    # Jupyter Book's own list, less sphinx_thebe, whose script throws an error on every page.
    extensions:
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_multitoc_numbering
      - sphinx_design
      - sphinx_book_theme
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx_exercise
      - book_setup
    html_context: {default_mode: auto}
    autodoc_member_order: bysource
    autodoc_typehints: none
    default_role: py:obj
    html_static_path: [book/_static]
    html_css_files: [book.css]
    myst_heading_anchors: 3
    nb_execution_in_temp: true  # a chapter must run alone in an empty folder
    nb_execution_show_tb: true
    nb_merge_streams: true
