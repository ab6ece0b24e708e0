include: [_options.yaml, ../poetav2_data/_broverbs_proverb_to_history.yaml]
task: poetav2_min_base_broverbs_proverb_to_history
description: Para cada provérbio, indique uma história que ilustre o sentido dele.
doc_to_text: |-
  Provérbio: {{proverb}}
  {% for line in option_lines %}{{line}}
  {% endfor %}História:
