# Each folder adds one entry to plugin_specs. The modules are built here, side by side, because the
# library looks for them in one folder. None links against the library.
greedy_cover = files('common/greedy_cover.c')
order_cover = files('common/order_cover.c') + greedy_cover
template = files('common/template.c')
plugin_specs = {}
foreach folder : ['paper', 'text', 'mdl', 'greedy', 'rarity', 'exact', 'local', 'mip', 'ffi', 'regex', 'concept']
  subdir(folder)
endforeach

plugins = []
foreach name, spec : plugin_specs
  plugins += shared_library(name, spec['sources'],
    name_prefix: '',
    include_directories: [public_headers, include_directories('common')],
    dependencies: spec.get('dependencies', []),
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: home_dir / 'plugins')
endforeach
