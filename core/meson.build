# The stages, in order. Each includes only from those before it.
core_sources = files(
  'base/arena.c', 'base/buffer.c', 'base/error.c', 'base/file.c', 'base/json.c', 'base/names.c',
  'base/number.c', 'base/string_set.c', 'base/table.c', 'base/texts.c', 'base/vec.c',
  'base/version.c', 'base/word.c',

  'data/append.c', 'data/columns.c', 'data/data.c', 'data/dialect.c', 'data/header.c',
  'data/lines.c', 'data/read.c', 'data/reading.c', 'data/records.c', 'data/sample.c',
  'data/spellings.c', 'data/store.c',

  'host/context.c', 'host/home.c', 'host/node_type.c', 'host/parallel.c', 'host/plugin.c',
  'host/settings.c', 'host/vocabulary.c',

  'model/bind.c', 'model/decide.c', 'model/declare.c', 'model/load.c', 'model/model.c',
  'model/notation.c', 'model/parse_json.c', 'model/path.c', 'model/predict.c', 'model/rule_list.c',
  'model/save.c',

  'config/choose_types.c', 'config/config.c', 'config/gather.c', 'config/ini_file.c',
  'config/open_model.c', 'config/options.c',

  'learn/afford.c', 'learn/beam.c', 'learn/bits.c', 'learn/by_cover.c', 'learn/by_list.c',
  'learn/by_sample.c', 'learn/choose.c', 'learn/cover.c', 'learn/feature.c', 'learn/frame.c',
  'learn/index.c', 'learn/items.c', 'learn/job.c', 'learn/labels.c', 'learn/learn.c',
  'learn/learner.c', 'learn/leaves.c', 'learn/leftover.c', 'learn/lengthen.c',
  'learn/lexicon.c', 'learn/list_filter.c',
  'learn/numbering.c', 'learn/pool.c', 'learn/postings.c', 'learn/recount.c', 'learn/rows.c',
  'learn/scan.c', 'learn/search.c', 'learn/sides.c', 'learn/sieve.c', 'learn/specimens.c',
  'learn/strict.c', 'learn/survey.c', 'learn/tallies.c', 'learn/tree.c', 'learn/universe.c',

  'study/ask.c', 'study/candidates.c', 'study/check.c', 'study/check_filter.c',
  'study/check_type.c', 'study/compare.c', 'study/contest.c', 'study/or_library.c',
  'study/probes.c', 'study/report.c', 'study/rivals.c', 'study/set_cover.c', 'study/trace.c',

  'export/export.c', 'export/literals.c', 'export/pcre.c', 'export/python.c', 'export/sets.c',
  'export/sql.c', 'export/steps.c',

  'render/answers.c', 'render/columns.c', 'render/dot.c', 'render/english.c', 'render/evaluate.c',
  'render/explain.c', 'render/grid.c', 'render/html.c', 'render/inventory.c', 'render/model_page.c',
  'render/outcomes.c', 'render/outline.c', 'render/plot.c', 'render/report_page.c',
  'render/reports.c', 'render/show.c',
)

cli_sources = files(
  'cli/arguments.c', 'cli/asking.c', 'cli/commands.c', 'cli/learning.c', 'cli/main.c',
  'cli/progress.c', 'cli/shared.c', 'cli/studying.c', 'cli/terminal.c', 'cli/using.c',
)
