"""Runs moto on a free loopback port, and makes the changes that its HTTP API refuses.

Prints the port, then obeys one JSON command per line of stdin and answers each with a line.
It ends when stdin closes, so it cannot outlive the test that started it.
"""

import json
import logging
import sys
import time

from moto.ec2.models import ec2_backends
from moto.ec2.models.amis import Ami
from moto.server import ThreadedMotoServer
from moto.ssm.models import Parameter, ssm_backends

ACCOUNT = "123456789012"


def add_image(region, image):
    backend = ec2_backends[ACCOUNT][region]
    backend.amis[image["id"]] = Ami(
        backend,
        image["id"],
        name=image["name"],
        description=image.get("description"),
        owner_id=image["ownerId"],
        owner_alias=image.get("ownerAlias"),
        architecture=image.get("architecture", "x86_64"),
        creation_date=image.get("createdAt"),
        public=True,
        image_type="machine",
        virtualization_type="hvm",
        root_device_type="ebs",
    )


def put_parameter(region, name, value):
    versions = ssm_backends[ACCOUNT][region]._parameters[name]
    versions.append(
        Parameter(
            account_id=ACCOUNT,
            name=name,
            value=value,
            parameter_type="String",
            description=None,
            allowed_pattern=None,
            keyid=None,
            last_modified_date=time.time(),
            version=len(versions) + 1,
            data_type="text",
        )
    )


COMMANDS = {"add_image": add_image, "put_parameter": put_parameter}

logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = ThreadedMotoServer(ip_address="127.0.0.1", port=0, verbose=False)
server.start()
print(server.get_host_and_port()[1], flush=True)

for line in sys.stdin:
    command, *arguments = json.loads(line)
    COMMANDS[command](*arguments)
    print("done", flush=True)
