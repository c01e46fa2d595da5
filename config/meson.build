configs = []
foreach name : ['paper', 'binary', 'general']
  configs += import('fs').copyfile(name + '.ini', install: true, install_dir: home_dir / 'config')
endforeach
