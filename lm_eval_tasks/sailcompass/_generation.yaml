include: _template.yaml
output_type: generate_until
to_document: !function eval_atlas.benchmarks.documents.free_text
filter_list:
  - name: answer
    filter:
      - function: !function eval_atlas.benchmarks.filters.drop_reasoning
      - function: !function eval_atlas.benchmarks.filters.first_line
