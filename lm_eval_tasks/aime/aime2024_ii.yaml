include: _template.yaml
task: aime2024_ii
eval_data: aime2024
part: 2
