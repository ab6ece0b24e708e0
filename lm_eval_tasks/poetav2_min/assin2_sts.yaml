include: [_template.yaml, ../poetav2_data/_assin2_sts.yaml]
task: poetav2_min_assin2_sts
doc_to_text: |-
  Avalie o quanto as duas frases se parecem em significado, numa escala de 1 (não têm nada em comum) a 5 (dizem a mesma coisa). Valores decimais são permitidos.

  Frase 1: {{premise}}
  Frase 2: {{hypothesis}}

  Pense no que precisar e termine com um único número de 1 a 5 dentro de \boxed{}.
filter_list:
  - name: answer
    filter:
      - function: !function eval_atlas.benchmarks.filters.drop_reasoning
      - function: !function eval_atlas.benchmarks.filters.last_box
      - function: !function eval_atlas.benchmarks.filters.read_decimal
      - function: !function eval_atlas.benchmarks.filters.sts_proximity
headline: [proximity_score]
metric_list:
  - {metric: proximity_score}
  - {metric: format_reward}
  - {metric: reward}
  - {metric: npm}
  - {metric: unfinished, higher_is_better: false}
