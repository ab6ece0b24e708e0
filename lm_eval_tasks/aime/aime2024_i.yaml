include: _template.yaml
task: aime2024_i
eval_data: aime2024
part: 1
