import { type Recipe, RECIPES } from '@cis/contracts/core';
import { Setting } from './setting';

/**
 * This model is the default because it reads a very long day whole, follows a schema, and has a
 * zero-retention endpoint.
 */
export const DEFAULT_TEXT_MODEL = 'google/gemini-3.8-flash';

export type ModelsByRecipe = ReadonlyMap<Recipe, string>;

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

export const MODELS_BY_RECIPE = {
  form: 'recipe=model[,recipe=model], with each recipe named in full and once',
  parse: parseModels,
};

/** The launcher reads these too, to refuse a request whose prompt the workers would refuse, and to preview it. */
export class ReportModelSettings {
  @Setting.text(
    'The model that writes reports. `builtin/screen` is the built-in classifier, which needs no provider.',
  )
  REPORT_MODEL = DEFAULT_TEXT_MODEL;

  @Setting.custom('Overrides REPORT_MODEL for single recipes.', MODELS_BY_RECIPE)
  REPORT_RECIPE_MODELS?: ModelsByRecipe;

  @Setting.integer(
    "The largest prompt, system and user message together. Keep it within the model's context.",
  )
  REPORT_PROMPT_MAX_BYTES = 2_097_152;

  @Setting.flag(
    'Put lengths, counts and patterns into answer schemas. A small local model needs them; Gemini refuses them.',
  )
  REPORT_SCHEMA_BOUNDED = false;

  primaryModelFor(recipe: Recipe): string {
    return this.REPORT_RECIPE_MODELS?.get(recipe) ?? this.REPORT_MODEL;
  }
}
