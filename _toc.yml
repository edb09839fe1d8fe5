format: jb-book
root: book/welcome
parts:
  - caption: Inference
    numbered: 1
    chapters:
      - file: notebooks/01-stress-as-inference
      - file: notebooks/02-a-russian-lexicon
      - file: notebooks/03-word-naming
      - file: notebooks/04-nonword-naming
      - file: notebooks/05-what-the-model-needs
  - caption: Analogy
    numbered: 1
    chapters:
      - file: notebooks/06-inflection-by-analogy
      - file: notebooks/07-serbian-inflection
  - caption: Learning
    numbered: 1
    chapters:
      - file: notebooks/08-learning-from-error
      - file: notebooks/09-learning-to-read-serbian
  - caption: Lexical decision
    numbered: 1
    chapters:
      - file: notebooks/10-designing-the-experiment
      - file: notebooks/11-modelling-lexical-decisions
      - file: notebooks/12-serbian-readers
  - caption: Beyond the papers
    numbered: 1
    chapters:
      - file: notebooks/13-other-languages
      - file: notebooks/14-english-readers
      - file: notebooks/15-from-belief-to-behaviour
      - file: notebooks/16-three-learners
  - caption: Teaching
    chapters:
      - file: book/teaching
      - file: notebooks/playground
  - caption: Your own data
    chapters:
      - file: notebooks/templates/stress-naming
      - file: notebooks/templates/inflection
      - file: notebooks/templates/lexical-decision
  - caption: Reference
    chapters:
      - file: book/scorecard
      - file: book/using
      - file: book/reference/glossary
      - file: book/reference/api
      - file: book/reference/other-programs
      - file: book/reference/data
      - file: book/reference/speed
      - file: book/bibliography
