export * from '@cis/workflows/sandbox';
