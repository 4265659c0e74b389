FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore
COPY requirements.lock /src/
RUN pip install --no-deps --requirement /src/requirements.lock
COPY . /src
RUN pip install --no-deps /src && useradd --create-home bingo

USER bingo
WORKDIR /home/bingo
EXPOSE 8000
CMD ["bingo", "web", "--host", "0.0.0.0"]
