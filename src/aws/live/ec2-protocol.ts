import { AwsEc2QueryProtocol } from '@aws-sdk/core/protocols';
import { pruneInstancesXml } from './fleet/instances-xml.js';
import { readImagesXml } from './images-xml.js';

type Deserialize = AwsEc2QueryProtocol['deserializeResponse'];

/** The SDK's protocol, with short cuts for the two replies that are large. */
export class Ec2Protocol extends AwsEc2QueryProtocol {
  override async deserializeResponse<Output extends Awaited<ReturnType<Deserialize>>>(
    ...[operation, context, response]: Parameters<Deserialize>
  ): Promise<Output> {
    if (response.statusCode === 200 && operation.name.endsWith('DescribeImages')) {
      const bytes = await context.streamCollector(response.body);
      const result = readImagesXml(
        Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(),
      );
      if (result) return { ...result, $metadata: this.deserializeMetadata(response) } as Output;
      response.body = bytes;
    }
    if (response.statusCode === 200 && operation.name.endsWith('DescribeInstances')) {
      const xml = context.utf8Encoder(await context.streamCollector(response.body));
      response.body = context.utf8Decoder(pruneInstancesXml(xml));
    }
    return super.deserializeResponse(operation, context, response);
  }
}
