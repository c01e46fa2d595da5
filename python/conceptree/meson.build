# The package: installed in a wheel, and otherwise importable with PYTHONPATH=build/python.
package_files = ['__init__.py', '_classifier.py', '_command.py', '_config.py', '_inputs.py',
  '_labels.py', '_library.py', '_model.py', '_predicates.py', '_declarations.pyi', 'py.typed']
package = [custom_target(output: '_declarations.py',
  input: files('../../include/conceptree/plugin.h', '../../include/conceptree/conceptree.h'),
  command: [package_python, files('../declare.py'), '@OUTPUT@', '@INPUT@'],
  build_by_default: true, install: wheel, install_dir: home_dir)]
if wheel
  package_python.install_sources(package_files, subdir: 'conceptree')
  subdir_done()
endif

foreach name : package_files
  package += import('fs').copyfile(name)
endforeach
# A link, because the library looks for its plugins beside its real file.
package += custom_target('library_link', output: 'libconceptree.so', depends: library,
  command: ['ln', '-sf', '../../libconceptree.so', '@OUTPUT@'], build_by_default: true)
