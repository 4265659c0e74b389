"""Settings and set-up for S3-compatible storage."""

from typing import Any

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from bingo_site.environment import BadSetting

_DOWNLOAD_ADDRESS_SECONDS = 300


def bucket_storage(bucket: str, endpoint: str) -> dict[str, Any]:
    """An entry for Django's `STORAGES`. Keys and region come from the usual `AWS_*` variables."""
    # Servers other than Amazon's refuse version 2 signatures and unasked-for checksums.
    config = Config(
        signature_version="s3v4",
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
        s3={"addressing_style": "path" if endpoint else "auto"},
        connect_timeout=3,
        read_timeout=20,
        retries={"total_max_attempts": 2},
    )
    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            "endpoint_url": endpoint or None,
            "client_config": config,
            "querystring_expire": _DOWNLOAD_ADDRESS_SECONDS,
        },
    }


def create_if_missing(storage: Any) -> None:
    try:
        _create_if_missing(storage)
    except (BotoCoreError, ClientError) as error:
        wanted = f"a bucket that BINGO_S3_ENDPOINT_URL and the AWS keys give access to ({error})"
        raise BadSetting("BINGO_S3_BUCKET", wanted) from None


def _create_if_missing(storage: Any) -> None:
    client = storage.connection.meta.client
    try:
        client.head_bucket(Bucket=storage.bucket_name)
    except ClientError as error:
        if error.response["ResponseMetadata"]["HTTPStatusCode"] != 404:
            raise
        region = client.meta.region_name
        # Amazon wants every region named but its first, which it refuses to have named.
        place = {"CreateBucketConfiguration": {"LocationConstraint": region}}
        client.create_bucket(Bucket=storage.bucket_name, **({} if region == "us-east-1" else place))
