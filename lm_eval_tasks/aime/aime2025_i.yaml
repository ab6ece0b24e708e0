include: _template.yaml
task: aime2025_i
eval_data: aime2025_i
text_columns: {problem: question}
part: 1
