class: !function eval_atlas.harness.task.AtlasTask
benchmark: !function eval_atlas.benchmarks.poetav2.Poetav2
output_type: generate_until
language: pt
budget: 8192
target_delimiter: "\n"
headline: [accuracy]
metric_list:
  - {metric: accuracy}
  - {metric: format_reward}
  - {metric: reward}
  - {metric: npm}
  - {metric: unfinished, higher_is_better: false}
  - {metric: pass_at_k}
metadata:
  version: 1
