include: _classification.yaml
text_columns: {premise: premise, hypothesis: hypothesis}
gold_column: label
description: "{{words.nli_instruction}} {{labels | join(', ')}}"
doc_to_text: |-
  {{words.premise}}: {{premise}}
  {{words.hypothesis}}: {{hypothesis}}
  {{words.answer}}:
