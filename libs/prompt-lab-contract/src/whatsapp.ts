import { Closed, Field, OPTIONAL } from '@cis/contracts';

/** The text fields of a form. Each of its files is a chat's text, a zip, or an attachment. */
@Closed()
export class ExportForm {
  @Field.text('The name under which the child writes.', OPTIONAL)
  child?: string;

  @Field.id('The IANA zone that the phone was in when it exported.')
  timezone!: string;

  @Field.text('Keeps only this day, given as YYYY-MM-DD.', OPTIONAL)
  day?: string;

  @Field.choice('For dates that can be read in more than one way.', ['dmy', 'mdy', 'ymd'], OPTIONAL)
  date_order?: 'dmy' | 'mdy' | 'ymd';

  @Field.text("The report's language. Default: that of the export.", OPTIONAL)
  language?: string;

  @Field.id("Whose the snapshot is. Default: the caller's tenant, or else `whatsapp-export`.", OPTIONAL)
  tenant_id?: string;
}

export class ExportRefusal {
  @Field.text('What is wrong, such as `date_order_ambiguous`.')
  code!: string;

  @Field.text('The same in a sentence, which may name files and people.')
  message!: string;

  @Field.texts('The values that the field at fault could take.')
  choices!: string[];
}

export class ExportSurvey {
  @Field.texts('Who writes in it, the most frequent first.')
  names!: string[];

  @Field.texts('The dates that have messages.')
  days!: string[];

  @Field.texts('What would be left out, or read in a way that is worth knowing.')
  notes!: string[];

  @Field.object('Why it cannot be read with these fields.', ExportRefusal, OPTIONAL)
  refusal?: ExportRefusal;
}
