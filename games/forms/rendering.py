from django.forms.renderers import DjangoTemplates


class Renderer(DjangoTemplates):
    field_template_name = "games/parts/field.html"
