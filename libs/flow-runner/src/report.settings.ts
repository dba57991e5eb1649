import { type Recipe, RECIPES } from '@cis/contracts/core';
import { Setting } from '@cis/runtime';

/** Reads a very long day whole, holds to a schema, and has an endpoint with zero retention. */
export const DEFAULT_TEXT_MODEL = 'google/gemini-3.8-flash';

type ModelsByRecipe = ReadonlyMap<Recipe, string>;

function parseModels(text: string): ModelsByRecipe | undefined {
  const models = new Map<Recipe, string>();
  for (const entry of text.split(',').filter((part) => part.trim())) {
    const [name, model, ...rest] = entry.split('=').map((part) => part.trim());
    const recipe = RECIPES.find((known) => known === name);
    if (!recipe || !model || rest.length > 0 || models.has(recipe)) return undefined;
    models.set(recipe, model);
  }
  return models;
}

const MODELS_BY_RECIPE = {
  form: 'recipe=model[,recipe=model], with each recipe named in full and once',
  parse: parseModels,
};

export class ReportSettings {
  @Setting.text('The model that writes reports.')
  REPORT_MODEL = DEFAULT_TEXT_MODEL;

  @Setting.custom('Overrides REPORT_MODEL for single recipes.', MODELS_BY_RECIPE)
  REPORT_RECIPE_MODELS?: ModelsByRecipe;

  @Setting.text('A second model that gets the same prompt. Its report is kept for comparison only.')
  REPORT_SHADOW_MODEL?: string;

  @Setting.custom('Sets or overrides the shadow model for single recipes.', MODELS_BY_RECIPE)
  REPORT_RECIPE_SHADOW_MODELS?: ModelsByRecipe;

  @Setting.decimal('How long a finished report waits for its shadow.', { max: 3600 })
  REPORT_SHADOW_GRACE_SECONDS = 5;

  @Setting.integer('The most tokens of one answer, reasoning included.')
  REPORT_MAX_OUTPUT_TOKENS = 32_768;

  @Setting.decimal("The sampling temperature. Unset leaves the model's own, which reasoning models need.", {
    max: 2,
  })
  REPORT_TEMPERATURE?: number;

  @Setting.integer(
    "The largest prompt, system and user message together. Keep it within the model's context.",
  )
  REPORT_PROMPT_MAX_BYTES = 2_097_152;

  @Setting.flag(
    'Put lengths, counts and patterns into answer schemas. A small local model needs them; Gemini refuses them.',
  )
  REPORT_SCHEMA_BOUNDED = false;

  modelsFor(recipe: Recipe): { primary: string; shadow: string | undefined } {
    return {
      primary: this.REPORT_RECIPE_MODELS?.get(recipe) ?? this.REPORT_MODEL,
      shadow: this.REPORT_RECIPE_SHADOW_MODELS?.get(recipe) ?? this.REPORT_SHADOW_MODEL,
    };
  }
}
