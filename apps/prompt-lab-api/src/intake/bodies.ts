import { checked, type ContractClass, parseJson } from '@cis/contracts';

export function bodyAs<Shape extends object>(
  contract: ContractClass<Shape>,
  body: Buffer | undefined,
): Shape {
  return checked(contract, parseJson(body), 'prompt_lab_input_invalid');
}
