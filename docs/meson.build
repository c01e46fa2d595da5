if meson.can_run_host_binaries()
  custom_target(output: 'ctl.1', command: [python, files('manpage.py'), ctl], capture: true,
    install: true, install_dir: get_option('mandir') / 'man1')
endif
install_subdir('.', exclude_files: ['meson.build', 'manpage.py'], strip_directory: true,
  install_dir: doc_dir)
