include: _template.yaml
output_type: multiple_choice
ranking: labels
to_document: !function eval_atlas.benchmarks.documents.labelled
generate:
  budget: 48
  filter_list:
    - name: answer
      filter:
        - function: !function eval_atlas.benchmarks.filters.drop_reasoning
        - function: !function eval_atlas.benchmarks.filters.first_line
        - function: !function eval_atlas.benchmarks.filters.read_label
headline: [exact_match, macro_f1]
metric_list:
  - {metric: exact_match}
  - {metric: macro_f1, aggregation: corpus}
  - {metric: top_label_share, aggregation: corpus, higher_is_better: false}
