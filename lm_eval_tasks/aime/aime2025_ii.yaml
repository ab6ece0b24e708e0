include: _template.yaml
task: aime2025_ii
eval_data: aime2025_ii
text_columns: {problem: question}
part: 2
