include: _template.yaml
output_type: multiple_choice
ranking: options
generate:
  budget: 32
  description: "{{words.option_instruction}}"
  filter_list:
    - name: answer
      filter:
        - function: !function eval_atlas.benchmarks.filters.drop_reasoning
        - function: !function eval_atlas.benchmarks.filters.first_line
        - function: !function eval_atlas.benchmarks.sailcompass.read_option
headline: [exact_match]
metric_list:
  - {metric: exact_match}
