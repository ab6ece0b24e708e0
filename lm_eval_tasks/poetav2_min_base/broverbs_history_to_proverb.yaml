include: [_options.yaml, ../poetav2_data/_broverbs_history_to_proverb.yaml]
task: poetav2_min_base_broverbs_history_to_proverb
description: Para cada história, indique o provérbio que resume a lição dela.
doc_to_text: |-
  História: {{story}}
  {% for line in option_lines %}{{line}}
  {% endfor %}Provérbio:
