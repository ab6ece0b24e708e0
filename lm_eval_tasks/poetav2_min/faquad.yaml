include: [_template.yaml, ../poetav2_data/_faquad.yaml]
task: poetav2_min_faquad
doc_to_text: |-
  Responda à pergunta copiando do texto o trecho mais curto que contenha a resposta.

  Texto: {{context}}

  Pergunta: {{question}}

  Pense no que precisar e termine com apenas esse trecho dentro de \boxed{}.
filter_list:
  - name: answer
    filter:
      - function: !function eval_atlas.benchmarks.filters.drop_reasoning
      - function: !function eval_atlas.benchmarks.filters.last_box
      - function: !function eval_atlas.benchmarks.filters.read_text
headline: [f1_score]
metric_list:
  - {metric: f1_score}
  - {metric: format_reward}
  - {metric: reward}
  - {metric: npm}
  - {metric: unfinished, higher_is_better: false}
