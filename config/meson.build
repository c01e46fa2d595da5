configs = []
foreach name : ['paper', 'binary', 'general', 'dna', 'protein', 'identifiers']
  configs += import('fs').copyfile(name + '.ini', install: true, install_dir: home_dir / 'config')
endforeach
