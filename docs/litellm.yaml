# A LiteLLM proxy for Pheromone Trails. See models.md.
#
#   LITELLM_MASTER_KEY=sk-... litellm --config docs/litellm.yaml --host 127.0.0.1
#
# Set the keys that you have. A model without its key is listed, and reads "No key" when tested.
# Admins see `model_name`; change `model` freely, since judgements are stored under the model it names.
model_list:
  - model_name: openai
    litellm_params:
      model: openai/gpt-5.4-mini
      api_key: os.environ/OPENAI_API_KEY
  - model_name: claude
    litellm_params:
      model: anthropic/claude-haiku-4-5
      api_key: os.environ/ANTHROPIC_API_KEY
  - model_name: gemini
    litellm_params:
      model: gemini/gemini-3.5-flash-lite
      api_key: os.environ/GEMINI_API_KEY
  - model_name: fireworks
    litellm_params:
      model: fireworks_ai/accounts/fireworks/models/minimax-m3p1-flash
      api_key: os.environ/FIREWORKS_AI_API_KEY
  - model_name: ollama
    litellm_params:
      model: ollama_chat/llama3.2
      api_base: os.environ/OLLAMA_API_BASE
      # Ollama's default context is shorter than a batch of fragments, and it cuts a prompt without a word.
      num_ctx: 16384
      # A model with no price is counted at a high one against the spending cap.
      input_cost_per_token: 0
      output_cost_per_token: 0

litellm_settings:
  # Lets a model that knows no schema take the request without one.
  drop_params: true
  # Prompts hold evidence.
  turn_off_message_logging: true
  telemetry: false

router_settings:
  # Pheromone Trails retries by itself, and only what cannot be billed twice.
  num_retries: 0
  disable_cooldowns: true

general_settings:
  master_key: os.environ/LITELLM_MASTER_KEY
