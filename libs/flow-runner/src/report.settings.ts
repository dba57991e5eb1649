import { readFileSync } from 'node:fs';
import { parseJson, SCREEN_MODEL } from '@cis/contracts';
import { type Recipe, RECIPES } from '@cis/contracts/core';
import { OpenRouterSettings, SECONDARY_PREFIX } from '@cis/model-gateway';
import { BUILT_IN_CRISIS_LINES, type CrisisLines, parseCrisisLines } from '@cis/reports';
import {
  type ModelsByRecipe,
  MODELS_BY_RECIPE,
  ReportModelSettings,
  Setting,
  type SettingsReader,
} from '@cis/runtime';

export class ReportSettings extends ReportModelSettings {
  @Setting.list(
    "Under the safety net, these are tried in order when the report's model is away or its answer is unusable.",
  )
  REPORT_FALLBACK_MODELS?: string[];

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

  @Setting.custom(
    'Crisis lines by country. A country in this file replaces the built-in lines of that country.',
    {
      form: 'the path of a JSON file that maps country codes to lists of {kind, name, phone, url, hours, source, checked_on}',
      parse: (path) => parseCrisisLines(parseJson(readFileSync(path))),
    },
  )
  REPORT_CRISIS_LINES_FILE?: CrisisLines;

  static *rules(read: SettingsReader): Iterable<string> {
    const fallbacks = read(ReportSettings).REPORT_FALLBACK_MODELS ?? [];
    if (fallbacks.includes(SCREEN_MODEL))
      yield `REPORT_FALLBACK_MODELS must not name ${SCREEN_MODEL}: it always comes last, when patience ends`;
    if (
      fallbacks.some((model) => model.startsWith(SECONDARY_PREFIX)) &&
      read(OpenRouterSettings).SECONDARY_PROVIDER_BASE_URL === undefined
    )
      yield `REPORT_FALLBACK_MODELS names a ${SECONDARY_PREFIX} model, which needs SECONDARY_PROVIDER_BASE_URL`;
  }

  /** Every model that some recipe asks for a report. */
  get models(): string[] {
    return RECIPES.flatMap((recipe) => Object.values(this.modelsFor(recipe))).filter(
      (model) => model !== undefined,
    );
  }

  crisisLinesOf(country: string | null | undefined): CrisisLines[string] | undefined {
    // People write UK, though the standard has only reserved it.
    const code = country?.toUpperCase().replace('UK', 'GB') ?? '';
    return this.REPORT_CRISIS_LINES_FILE?.[code] ?? BUILT_IN_CRISIS_LINES[code];
  }

  modelsFor(recipe: Recipe): { primary: string; shadow: string | undefined } {
    return {
      primary: this.primaryModelFor(recipe),
      shadow: this.REPORT_RECIPE_SHADOW_MODELS?.get(recipe) ?? this.REPORT_SHADOW_MODEL,
    };
  }
}
