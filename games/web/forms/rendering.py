from django.forms.renderers import DjangoTemplates


class Renderer(DjangoTemplates):
    field_template_name = "web/field.html"
