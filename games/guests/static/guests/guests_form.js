import { offerTableChoices } from "../library/table_choices.js";

offerTableChoices(document.getElementById("guests-form"));
