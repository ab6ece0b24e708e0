include: _template.yaml
ranking: labels
generate:
  budget: 32
  filter_list:
    - name: answer
      filter:
        - function: !function eval_atlas.benchmarks.filters.drop_reasoning
        - function: !function eval_atlas.benchmarks.filters.first_line
        - function: !function eval_atlas.benchmarks.filters.read_label
