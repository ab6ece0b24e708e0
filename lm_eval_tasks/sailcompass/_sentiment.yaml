include: _classification.yaml
description: "{{words.sentiment_instruction}} {{labels | join(', ')}}"
doc_to_text: |-
  {{words.text}}: {{text}}
  {{words.label}}:
