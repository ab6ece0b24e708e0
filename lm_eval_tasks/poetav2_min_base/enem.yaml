include: [_options.yaml, ../poetav2_data/_enem.yaml]
task: poetav2_min_base_enem
description: Responda às questões do ENEM a seguir.
doc_to_text: |-
  Questão: {{question}}
  {% for line in option_lines %}{{line}}
  {% endfor %}Resposta:
num_fewshot: 4
