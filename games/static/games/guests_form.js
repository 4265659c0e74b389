import { offerTableChoices } from "./table_choices.js";

offerTableChoices(document.getElementById("guests-form"));
