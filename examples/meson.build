# The tests build these outside the tree, as a user would. These targets only give editors and
# linters the compiler's flags.
static_library('examples', 'c/classify.c', 'ffi/luhn.c', 'plugins/divisible.c', 'plugins/first_fit.c',
  'plugins/palindrome.c', include_directories: public_headers, build_by_default: false)
install_subdir('.', exclude_files: ['meson.build'], strip_directory: true,
  install_dir: doc_dir / 'examples')
