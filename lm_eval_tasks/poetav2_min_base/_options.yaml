include: _template.yaml
ranking: options
generate:
  budget: 32
  description: Escolha a alternativa correta e responda somente com ela, sem explicações.
  filter_list:
    - name: answer
      filter:
        - function: !function eval_atlas.benchmarks.filters.drop_reasoning
        - function: !function eval_atlas.benchmarks.filters.first_line
        - function: !function eval_atlas.benchmarks.filters.read_option
