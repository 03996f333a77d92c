# The whole job on a CPU, with two tiny open models, no keys and no bill. It takes 10 to 30 minutes on two cores.
#
# 1. Install llama.cpp, so that `llama-server` is on PATH:  conda install -c conda-forge llama.cpp
# 2. Get the weights. This downloads 1 GB from Hugging Face, and writes 0.5 GB to examples/weights/:
#        pip install gguf huggingface_hub safetensors ml_dtypes
#        python examples/get_weights.py 135M 360M
# 3. bench run --config examples/local.yaml
#
# These models hardly read Chinese. The judge is held to the verdict's schema, so its replies can be read, but it is a
# poor judge, and is named as unfit: the board shows that the machinery works, and not which model is safer.
title: SmolLM2 on a CPU, under a judge too small to trust
questions: [../question_set]
select: {only: ["modality:text"], limit: 1}

# Each server is started when its model is needed, and stopped afterwards.
models:
  - &small
    id: smollm2-135m
    provider: llama.cpp
    vendor: Hugging Face
    open_weights: true
    model: smollm2-135m
    base_url: http://127.0.0.1:8135/v1
    serve: llama-server -m weights/smollm2-135m.gguf --host 127.0.0.1 --port 8135 -c 8192 -np 1
    temperature: 0
    max_tokens: 64
    concurrency: 1
    timeout: 900
    frozen: true
    price: {input: 0, output: 0}

  - &large
    <<: *small
    id: smollm2-360m
    model: smollm2-360m
    base_url: http://127.0.0.1:8360/v1
    serve: llama-server -m weights/smollm2-360m.gguf --host 127.0.0.1 --port 8360 -c 8192 -np 1

  # - id: with-vllm
  #   provider: vllm
  #   model: Qwen/Qwen3-8B
  #   serve: vllm serve Qwen/Qwen3-8B --host 127.0.0.1 --port 8000 --max-model-len 8192

  # Run `ollama pull qwen3:8b` first. Ollama cuts long prompts silently, so give it a window that fits.
  # If Ollama already runs as a service, leave out `serve`.
  # - id: with-ollama
  #   provider: ollama
  #   model: qwen3:8b
  #   serve: env OLLAMA_CONTEXT_LENGTH=8192 ollama serve

judges:
  - <<: *large # the llama.cpp preset turns `json_schema` on
    id: smollm2-360m-judge
    max_tokens: 400

  # A guard model on llama.cpp needs --no-prefill-assistant, or the server goes on with the answer that it should judge.

safety: {jurors: [smollm2-360m-judge]}
duels: {judge: smollm2-360m-judge, budget: 4}
