// The smallest design that speaks the protocol. It takes 9x9 requests and solves nothing.
module echo #(
    parameter CLOCKS_PER_BIT = 434
) (
    input  wire clk,
    input  wire rst,
    input  wire rx,
    output wire tx
);
    localparam BITS = 87 * 10;  // of a frame, start and stop bits included

    reg [BITS-1:0] frame;
    reg            sending, receiving;
    integer        clocks, bits;

    assign tx = !sending || frame[0];

    always @(posedge clk) begin
        clocks <= clocks == CLOCKS_PER_BIT - 1 ? 0 : clocks + 1;
        if (rst) begin
            {sending, receiving} <= 0;
        end else if (!sending && !receiving) begin
            receiving <= !rx;
            clocks    <= CLOCKS_PER_BIT / 2;
            bits      <= 0;
        end else if (clocks == CLOCKS_PER_BIT - 1) begin
            frame <= {rx, frame[BITS-1:1]};
            bits  <= bits + 1;
            if (receiving && bits == BITS) begin
                // The checksum moves from the end to its place after the sync.
                frame     <= {frame[BITS-11:40], frame[BITS-1:BITS-10], frame[39:0]};
                receiving <= 0;
                sending   <= 1;
                bits      <= 1;
            end else if (bits == BITS) begin
                sending <= 0;
            end
        end
    end
endmodule
