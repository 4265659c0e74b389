from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    field_template_name = "web/field.html"
