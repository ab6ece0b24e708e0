include: [_labels.yaml, ../poetav2_data/_hatebr.yaml]
task: poetav2_min_base_hatebr
description: Diga se cada comentário é ofensivo. Responda Sim ou Não.
doc_to_text: |-
  Comentário: {{comment}}
  Ofensivo:
num_fewshot: 4
