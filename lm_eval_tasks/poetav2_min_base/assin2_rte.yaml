include: [_labels.yaml, ../poetav2_data/_assin2_rte.yaml]
task: poetav2_min_base_assin2_rte
description: Diga se a hipótese decorre da premissa. Responda Sim ou Não.
doc_to_text: |-
  Premissa: {{premise}}
  Hipótese: {{hypothesis}}
  Resposta:
num_fewshot: 4
