class: !function eval_atlas.harness.task.AtlasTask
benchmark: !function eval_atlas.benchmarks.poetav2.Poetav2Base
output_type: multiple_choice
language: pt
num_fewshot: 3
headline: [accuracy]
metric_list:
  - {metric: accuracy}
  - {metric: npm}
metadata:
  version: 1
