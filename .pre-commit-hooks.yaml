- id: validoku
  name: validoku
  description: Checks that the Sudoku boards in a folder are valid.
  entry: validoku check
  language: python
  # The bank's folder, and not the staged files: a new puzzle may repeat a committed one, and only in a
  # folder is a README no error.
  pass_filenames: false
  args: [.]
