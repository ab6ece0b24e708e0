include: [_template.yaml, ../poetav2_data/_faquad.yaml]
task: poetav2_min_base_faquad
description: Responda a cada pergunta com o trecho mais curto do texto que contenha a resposta.
doc_to_text: |-
  Texto: {{context}}
  Pergunta: {{question}}
  Resposta:
output_type: generate_until
budget: 96
filter_list:
  - name: answer
    filter:
      - function: !function eval_atlas.benchmarks.filters.drop_reasoning
      - function: !function eval_atlas.benchmarks.filters.first_line
headline: [f1_score]
metric_list:
  - {metric: f1_score}
  - {metric: npm}
