"""Configures S3-compatible storage, and creates its bucket."""

from functools import cache
from typing import Any

from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.conf import settings
from storages.backends.s3 import S3Storage

from bingo_site import environment as env
from bingo_site.environment import BadSetting

_DOWNLOAD_ADDRESS_SECONDS = 300


class BucketStorage(S3Storage):
    """Signs for the bucket's own region, since a browser cannot correct a link as boto3 would."""

    @property
    def connection(self) -> Any:
        """Threads share one, as they do `bucket`: it is slow to make, and its client is safe."""
        if "_shared" not in vars(self):
            self.region_name = bucket_region()
            self._shared = super().connection
        return self._shared


@cache
def bucket_region() -> str:
    """Asks the bucket once in each process, and again only if it gave no answer."""
    # The default storage's address, since the public one may be out of this process's reach.
    options = settings.STORAGES["default"]["OPTIONS"]
    client = S3Storage(**options).connection.meta.client  # type: ignore[no-untyped-call]
    try:
        answer = client.head_bucket(Bucket=options["bucket_name"])
    except ClientError as error:
        answer = error.response
        if answer["ResponseMetadata"]["HTTPStatusCode"] not in (403, 404):
            raise
    finally:
        client.close()
    region = answer["ResponseMetadata"]["HTTPHeaders"].get("x-amz-bucket-region", "")
    # A name in capitals is one of R2's locations, which is not a region to sign for.
    return str(region if region.islower() else client.meta.region_name)


def bucket_storage(bucket: str, endpoint: str) -> dict[str, Any]:
    """Returns an entry for `STORAGES`. Keys and region come from the usual `AWS_*` variables."""
    on_amazon = not (endpoint or env.text("AWS_ENDPOINT_URL_S3") or env.text("AWS_ENDPOINT_URL"))
    # Servers other than Amazon's refuse version 2 signatures and unasked-for checksums.
    config = Config(
        signature_version="s3v4",
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
        # "auto" would presign for Amazon's global host, which newer regions refuse.
        # "virtual" still puts a name with dots in the path, where the certificate holds.
        s3={"addressing_style": "virtual" if on_amazon else "path"},
        connect_timeout=3,
        read_timeout=20,
        max_pool_connections=16,
        retries={"total_max_attempts": 2},
    )
    return {
        "BACKEND": "bingo_site.bucket.BucketStorage",
        "OPTIONS": {
            "bucket_name": bucket,
            "endpoint_url": endpoint or None,
            # botocore itself reads only AWS_DEFAULT_REGION.
            "region_name": env.text("AWS_REGION") or None,
            "client_config": config,
            # Most files are small, and a pool of threads for each would cost more than it saves.
            "transfer_config": TransferConfig(use_threads=False),
            "querystring_expire": _DOWNLOAD_ADDRESS_SECONDS,
        },
    }


def create_if_missing(storage: Any) -> None:
    try:
        _create_if_missing(storage)
    except (BotoCoreError, ClientError) as error:
        wanted = (
            "a bucket that BINGO_S3_ENDPOINT_URL, AWS_REGION and the AWS keys give access to, "
            f"with s3:ListBucket ({error})"
        )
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
